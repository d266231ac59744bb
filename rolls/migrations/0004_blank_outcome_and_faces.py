from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rolls", "0003_tally_question"),
    ]

    operations = [
        migrations.AlterField(
            model_name="roll",
            name="outcome",
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AlterField(
            model_name="tally",
            name="faces",
            field=models.CharField(blank=True, max_length=60),
        ),
    ]
