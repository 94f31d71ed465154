from django import template

from accounts.blocks import blocked_by
from accounts.models import User

register = template.Library()


@register.filter
def has_blocked(user: User, player: User) -> bool:
    return blocked_by(user.pk).filter(pk=player.pk).exists()
