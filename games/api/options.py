"""Each game's options, read off the form that its page shows."""

from typing import Annotated, Any

import pydantic
from django import forms

from games.api.errors import Failure, FieldError, check
from games.api.shapes import Body
from games.engine import Json
from games.tables import TABLES, Table


def _model_of(table: Table) -> type[Body]:
    fields = {name: _field_of(field) for name, field in table.options_form.base_fields.items()}
    return pydantic.create_model(f"{table.game.title()}Options", __base__=Body, **fields)


def _field_of(field: forms.Field) -> Any:
    if isinstance(field, forms.BooleanField):
        return bool, pydantic.Field(False, description=str(field.label))
    assert isinstance(field, forms.ChoiceField)
    values = [value for value, _label in field.widget.choices]
    choice: Any = Annotated[type(values[0]), pydantic.Field(json_schema_extra={"enum": values})]
    if isinstance(field, forms.MultipleChoiceField):
        return list[choice], pydantic.Field(field.initial or [], description=str(field.label))
    return choice, pydantic.Field(field.initial, description=str(field.label))


_MODELS = {game: _model_of(table) for game, table in TABLES.items()}

Options = Annotated[Json, pydantic.WithJsonSchema({"anyOf": [each.model_json_schema() for each in _MODELS.values()]})]


def cleaned_options(table: Table, options: Json) -> Json:
    """The model fills in what is left out, and refuses what the form would overlook: unknown keys and wrong types."""
    try:
        form = table.options_form(_MODELS[table.game].model_validate(options).model_dump())
    except pydantic.ValidationError as error:
        fields = [FieldError.at(("options", *each["loc"]), each["msg"]) for each in error.errors()]
        raise Failure("invalid", fields=fields) from None
    check(form, within="options.")
    return form.cleaned_data
