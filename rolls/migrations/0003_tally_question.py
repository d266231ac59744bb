from django.db import migrations, models

import rolls.statistics.questions


class Migration(migrations.Migration):
    dependencies = [
        ("rolls", "0002_card_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="tally",
            name="question",
            field=models.CharField(
                blank=True, max_length=60, validators=[rolls.statistics.questions.validate_question]
            ),
        ),
    ]
