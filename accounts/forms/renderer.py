from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` wear the site's design. Admin lays out its own fields and is not affected."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
