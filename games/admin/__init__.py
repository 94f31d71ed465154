"""Admin's pages about matches, mail and reports."""

from games.admin.matches import MatchAdmin
from games.admin.outbox import MailAdmin
from games.admin.reports import ReportAdmin

__all__ = ["MailAdmin", "MatchAdmin", "ReportAdmin"]
