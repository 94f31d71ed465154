from allauth.account import admin as allauth_admin
from allauth.account.decorators import secure_admin_login
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.admin_lookups import FiltersOnlyAdmin
from accounts.models import MAIL_TIMES, MailKind, User

# Admin's own login form knows nothing of rate limits or confirmed addresses.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = _("Turnpost admin")

# Whoever can edit an address can take over its account.
admin.site.unregister(allauth_admin.EmailAddress)
admin.site.unregister(Group)

RIGHTS = ("is_staff", "is_superuser", "groups", "user_permissions")


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    """For superusers alone: anyone else could grant more rights to a group of their own."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return request.user.is_superuser


@admin.register(User)
class UserAdmin(FiltersOnlyAdmin):
    list_display = ("username", "email", "is_confirmed", "is_active", "is_staff", "date_joined", "last_login")
    list_filter = ("is_active", "is_staff", "is_superuser", "groups", "date_joined")
    search_fields = ("username", "email")
    ordering = ("-date_joined",)
    actions = ("deactivate", "reactivate")
    filter_horizontal = ("groups", "user_permissions")
    readonly_fields = ("email", "is_confirmed", "delivery", "is_active", "date_joined", "last_login")
    fieldsets = (
        (None, {"fields": ("username", *readonly_fields)}),
        (_("Preferences"), {"fields": ("time_zone", *(kind.switch for kind in MailKind))}),
        (_("When mail goes"), {"fields": MAIL_TIMES}),
        (_("Rights"), {"fields": RIGHTS}),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        confirmed = allauth_admin.EmailAddress.objects.filter(user=OuterRef("pk"), verified=True)
        return User.objects.annotate(confirmed=Exists(confirmed))

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        may_grant = request.user.is_superuser and obj != request.user
        return (*self.readonly_fields, *MAIL_TIMES, *(() if may_grant else RIGHTS))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        outranked = obj is not None and obj.is_superuser and not request.user.is_superuser
        return not outranked and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    @admin.display(description=_("confirmed"), boolean=True, ordering="confirmed")
    def is_confirmed(self, user: User) -> bool:
        return bool(user.confirmed)  # type: ignore[attr-defined]

    @admin.display(description=_("delivery"))
    def delivery(self, user: User) -> str:
        return str(_("Paused: mail to this address failed for good.") if user.is_mail_paused else _("Not paused"))

    @admin.action(description=_("Deactivate the selected users"), permissions=["change"])
    def deactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = self._set_active(request, users, active=False)
        self.message_user(request, ngettext("Deactivated %d user.", "Deactivated %d users.", count) % count)

    @admin.action(description=_("Reactivate the selected users"), permissions=["change"])
    def reactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = self._set_active(request, users, active=True)
        self.message_user(request, ngettext("Reactivated %d user.", "Reactivated %d users.", count) % count)

    def _set_active(self, request: HttpRequest, users: QuerySet[User], *, active: bool) -> int:
        count = 0
        for user in users.exclude(is_active=active):
            if user == request.user:
                self.message_user(request, _("You cannot deactivate yourself."), messages.ERROR)
            elif not self.has_change_permission(request, user):
                self.message_user(request, _("Only a superuser can change %s.") % user, messages.ERROR)
            else:
                user.is_active = active
                user.save(update_fields=["is_active"])
                self.log_change(request, user, "Reactivated." if active else "Deactivated.")
                count += 1
        return count
