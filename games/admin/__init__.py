from games.admin.matches import MatchAdmin
from games.admin.outbox import MailAdmin

__all__ = ["MailAdmin", "MatchAdmin"]
