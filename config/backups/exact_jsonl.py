"""Django's JSON Lines, but for one thing: Django's own encoder cuts a time down to milliseconds."""

from datetime import datetime, time
from typing import Any

from django.core.serializers import jsonl
from django.core.serializers.json import DjangoJSONEncoder

Deserializer = jsonl.Deserializer


class ExactEncoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        return o.isoformat() if isinstance(o, datetime | time) else super().default(o)


class Serializer(jsonl.Serializer):
    def start_serialization(self) -> None:
        self.options["cls"] = ExactEncoder
        super().start_serialization()
