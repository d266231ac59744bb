import os
import sys
from pathlib import Path

from tests.translations import catalogue

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
root = Path(__file__).parents[2]

if sys.argv[1:] == ["update"]:
    catalogue.update(root)
problems = list(catalogue.problems(root))
if problems:
    print(*problems, sep="\n")
    sys.exit(
        f"{len(problems)} to mend. Run `make messages` before and after editing {catalogue.PO}."
    )
print("The Spanish catalogue is complete.")
