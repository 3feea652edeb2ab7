"""What the endpoints for backups take and give."""

from typing import Any

from rest_framework import serializers

from classroom.api.accounts.serializers import ConfirmationSerializer
from classroom.backups import automatic


class BackupSerializer(serializers.Serializer[automatic.Backup]):
    name = serializers.CharField()
    created_at = serializers.DateTimeField()
    occasion = serializers.CharField(help_text=", ".join(automatic.OCCASIONS))
    size = serializers.IntegerField(help_text="In bytes.")


class BackupsSerializer(serializers.Serializer[Any]):
    available = serializers.BooleanField(help_text="False on PostgreSQL: use the command there.")
    in_progress = serializers.BooleanField()
    error = serializers.CharField(help_text="Why the last try failed. Empty if it did not.")
    backups = BackupSerializer(many=True, help_text="Newest first.")


class BackupDownloadSerializer(ConfirmationSerializer):
    name = serializers.CharField(max_length=automatic.MAX_NAME_LENGTH)
