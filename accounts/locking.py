from accounts.models import User


def locked_user(user_id: int) -> User:
    """The user, freshly read, and locked until the transaction ends."""
    return User.objects.select_for_update(no_key=True).get(pk=user_id)
