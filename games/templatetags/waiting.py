from django import template

from games.views.waiting import turns_waiting

register = template.Library()
register.simple_tag(turns_waiting)
