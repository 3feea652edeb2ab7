import django.db.models.deletion
from django.db import migrations, models

from ladders.stored_lexicon import sorted_texts

AS_GIVEN = 0


def split_lists(apps, schema_editor):
    parts = apps.get_model("classroom", "WordListPart").objects
    lists = apps.get_model("classroom", "WordList").objects.order_by("pk")
    for pk in list(lists.values_list("pk", flat=True)):
        words = lists.get(pk=pk).words
        for length, text in {AS_GIVEN: words, **sorted_texts(words.split())}.items():
            parts.create(word_list_id=pk, length=length, number=0, text=text)


def join_lists(apps, schema_editor):
    lists = apps.get_model("classroom", "WordList").objects.order_by("pk")
    for word_list in lists:
        parts = word_list.parts.filter(length=AS_GIVEN).order_by("number")
        lists.filter(pk=word_list.pk).update(words="".join(part.text for part in parts))
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table while checks wait


def _id():
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def _word_list(related_name):
    return models.ForeignKey(
        on_delete=django.db.models.deletion.CASCADE,
        related_name=related_name,
        to="classroom.wordlist",
    )


class Migration(migrations.Migration):
    dependencies = [("classroom", "0006_clues_in_dictionary_order")]

    operations = [
        migrations.CreateModel(
            name="WordListPart",
            fields=[
                ("id", _id()),
                ("length", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("text", models.TextField()),
                ("word_list", _word_list("parts")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("word_list", "length", "number"), name="each_part_of_a_list_once"
                    )
                ]
            },
        ),
        migrations.CreateModel(
            name="WordListUpload",
            fields=[
                ("id", _id()),
                ("content", models.BinaryField()),
                ("word_list", _word_list("uploads")),
            ],
        ),
        # So that the column can be put back.
        migrations.AlterField(
            model_name="wordlist", name="words", field=models.TextField(default="", editable=False)
        ),
        migrations.RunPython(split_lists, join_lists),
        migrations.RemoveField(model_name="wordlist", name="words"),
        migrations.AddField(
            model_name="wordlist",
            name="is_ready",
            field=models.BooleanField(default=True, editable=False),
        ),
    ]
