from django.db import migrations, models
from django.db.models import Q

ANSWERED = Q(started_at__isnull=False) | Q(override__isnull=False)


def keep_old_marks(apps, schema_editor):
    """Clue ladders and chains with answers keep Carroll's marks. The others mark each word."""
    Assignment = apps.get_model("classroom", "Assignment")
    Submission = apps.get_model("classroom", "Submission")
    with_set_words = Submission.objects.exclude(assignment__kind="carroll")
    answered = with_set_words.filter(ANSWERED).values("assignment")
    Assignment.objects.filter(pk__in=answered).update(marks_per_word=False)
    only_opened = with_set_words.filter(assignment__marks_per_word=True)
    for submission in only_opened.select_related("assignment", "puzzle"):
        assignment, steps = submission.assignment, len(submission.puzzle.key) - 1
        shows_end = assignment.kind == "clue" and not assignment.hide_end and steps > 1
        submission.full_marks = steps - shows_end
        submission.save(update_fields=["full_marks"])


def read_first_tries(apps, schema_editor):
    Submission = apps.get_model("classroom", "Submission")
    with_set_words = Submission.objects.exclude(assignment__kind="carroll").only("ladder")
    for submission in with_set_words.prefetch_related("entries").iterator(chunk_size=200):
        tries = [""] * len(submission.ladder)
        for entry in submission.entries.all():
            if entry.outcome == "set_aside":
                continue
            if entry.kind == "reopen" and entry.on_paper:
                tries = [""] * len(tries)
            elif entry.kind == "hint":
                tries[entry.position] = "hint"
            elif entry.kind == "word" and not tries[entry.position]:
                tries[entry.position] = "wrong" if entry.faults else "right"
        Submission.objects.filter(pk=submission.pk).update(first_tries=tries)


def note_teachers_marks(apps, schema_editor):
    not_started = apps.get_model("classroom", "Submission").objects.filter(started_at=None)
    not_started.exclude(override=None, comment="").update(opened=False)


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0003_document_digests_and_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="marks_per_word",
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.AddField(
            model_name="submission",
            name="first_tries",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="submission",
            name="opened",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="submission",
            name="reopened",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="submission",
            name="typed",
            field=models.JSONField(default=dict),
        ),
        migrations.RunPython(keep_old_marks, migrations.RunPython.noop),
        migrations.RunPython(read_first_tries, migrations.RunPython.noop),
        migrations.RunPython(note_teachers_marks, migrations.RunPython.noop),
    ]
