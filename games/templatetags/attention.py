from django import template

from games.admin.attention import gauges_for

register = template.Library()
register.simple_tag(gauges_for)
