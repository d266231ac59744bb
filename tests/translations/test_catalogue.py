import gettext

import pytest

from tests.translations.catalogue import MO, PO, problems, update

MODULE = """
title = f"{_('Roll')}!"
pgettext_lazy("noun", "Roll")
ngettext("%(n)d die", "%(n)d dice", n)
"""
PAGE = """
<h1 title="{% translate 'Table' %}">{% blocktranslate %}Hi, {{ name }}{% endblocktranslate %}
"""
SPANISH = ['"Tirar"', '"Tirada"', '"%(n)d dado"', '"%(n)d dados"', '"Mesa"', '"Hola, %(name)s"']


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.fixture
def project(tmp_path):
    for name, text in {"rolls/words.py": MODULE, "templates/page.html": PAGE}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    update(tmp_path)
    header, _, entries = (tmp_path / PO).read_text().partition("\n\n")
    for spanish in SPANISH:
        entries = entries.replace('""', spanish, 1)
    (tmp_path / PO).write_text(f"{header}\n\n{entries}")
    update(tmp_path)
    return tmp_path


def test_a_complete_catalogue_passes_and_gettext_can_read_it(project):
    assert list(problems(project)) == []
    with (project / MO).open("rb") as file:
        spanish = gettext.GNUTranslations(file)
    assert spanish.gettext("Roll") == "Tirar"
    assert spanish.pgettext("noun", "Roll") == "Tirada"
    assert spanish.ngettext("%(n)d die", "%(n)d dice", 2) == "%(n)d dados"


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("rolls/words.py", "title", "_('Void'); title", "not in the catalogue: 'Void'"),
        ("templates/page.html", "{% translate 'Table' %}", "", "no longer in the source: 'Table'"),
        ("templates/page.html", "{% translate 'Table' %}", "Table", "not marked for translation"),
        ("templates/page.html", "<h1", "Welcome <h1", "not marked for translation: 'Welcome'"),
        (PO, '"Mesa"', '""', "not translated: 'Table'"),
        (PO, '"%(n)d dados"', '""', "not translated: '%(n)d die'"),
        (PO, 'msgid "Table"', '#, fuzzy\nmsgid "Table"', "not in the catalogue: 'Table'"),
        (PO, "Hola, %(name)s", "Hola, %(nombre)s", "placeholders differ"),
        (PO, "Hola, %(name)s", "Hola, %(name)s, 5 % ", "placeholders differ"),
        (PO, "%(n)d dados", "dados", "placeholders differ"),
        (PO, "Mesa", "Tabla", "not compiled"),
    ],
)
def test_each_kind_of_gap_is_reported(project, file, old, new, complaint):
    edit(project / file, old, new)
    assert complaint in "\n".join(problems(project))


def test_updating_drops_what_has_left_the_source_and_keeps_the_rest(project):
    edit(project / "templates/page.html", "{% translate 'Table' %}", "")
    update(project)
    assert list(problems(project)) == []
    assert "Mesa" not in (project / PO).read_text()
