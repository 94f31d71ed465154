import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.match
import games.models.pace


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ClosedAddress",
            fields=[
                ("fingerprint", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Ladder",
            fields=[
                ("game", models.CharField(max_length=30, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Outage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("began_at", models.DateTimeField(unique=True, verbose_name="began")),
                ("ended_at", models.DateTimeField(db_index=True, verbose_name="ended")),
            ],
            options={
                "verbose_name": "outage",
                "verbose_name_plural": "outages",
                "ordering": ["began_at"],
            },
        ),
        migrations.CreateModel(
            name="Deck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=30, verbose_name="game")),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("contents", models.JSONField(editable=False)),
                ("changed_at", models.DateTimeField(auto_now=True, verbose_name="last change")),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decks",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "deck",
                "verbose_name_plural": "decks",
                "ordering": ["-changed_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Intervention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("pause", "The match is paused"),
                            ("resume", "The match goes on"),
                            ("time", "Time was added"),
                            ("rewind", "Moves were taken back"),
                            ("hand-over", "A seat has changed hands"),
                            ("end", "The match was ended early"),
                            ("annul", "The match was annulled"),
                            ("absence", "A player is suspended"),
                            ("wait", "The match waits for a player"),
                            ("wait-over", "The wait is over"),
                            ("return", "A player is back"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("after_move", models.PositiveIntegerField(verbose_name="after move")),
                ("time_added", models.DurationField(null=True)),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "successor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "intervention",
                "verbose_name_plural": "interventions",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=30, verbose_name="game")),
                ("players", models.PositiveSmallIntegerField(verbose_name="players")),
                ("options", models.JSONField(blank=True, default=dict, verbose_name="options")),
                ("revision", models.PositiveSmallIntegerField(verbose_name="rules revision")),
                ("seed", models.CharField(default=games.models.match.new_seed, editable=False, max_length=64)),
                (
                    "pace",
                    models.CharField(
                        choices=games.models.pace.pace_choices, default="none", max_length=12, verbose_name="pace"
                    ),
                ),
                ("skips_weekends", models.BooleanField(default=False, verbose_name="weekends left out")),
                ("given_back_until", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("is_public", models.BooleanField(default=False, verbose_name="open to spectators")),
                ("in_lobby", models.BooleanField(default=False, verbose_name="listed in the lobby")),
                (
                    "join_token",
                    models.CharField(
                        default=games.models.match.new_join_token, editable=False, max_length=32, unique=True
                    ),
                ),
                ("is_rated", models.BooleanField(default=False, verbose_name="rated")),
                (
                    "lowest_rating",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="lowest rating"),
                ),
                (
                    "highest_rating",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="highest rating"),
                ),
                ("expires_at", models.DateTimeField(default=games.models.match.new_expiry, verbose_name="expires")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Waiting for players"),
                            ("running", "In play"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                            ("annulled", "Annulled"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                (
                    "pause",
                    models.CharField(
                        blank=True,
                        choices=[("staff", "By staff"), ("absence", "Until a suspension ends")],
                        max_length=10,
                        verbose_name="paused",
                    ),
                ),
                ("is_cut_short", models.BooleanField(default=False, verbose_name="ended early")),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="last change")),
                ("started_at", models.DateTimeField(blank=True, null=True, verbose_name="started")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="host",
                    ),
                ),
                (
                    "rematch_of",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematches",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Mail",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("invitation", "Invitation"),
                            ("by-address", "Invitation by address"),
                            ("declined", "Invitation declined"),
                            ("turn", "Your turn"),
                            ("reminder", "Reminder"),
                            ("warning", "Last warning"),
                            ("overdue", "Your time is up"),
                            ("claimable", "Another player’s time is up"),
                            ("more-time", "More time"),
                            ("forfeit", "Forfeit"),
                            ("vacation", "Vacation used up"),
                            ("intervention", "Match news"),
                            ("result", "Result"),
                            ("answer", "Answer to a reply"),
                            ("account", "Account"),
                            ("digest", "Digest"),
                        ],
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                ("address", models.CharField(blank=True, max_length=254, verbose_name="address")),
                ("question", models.PositiveIntegerField(editable=False, null=True)),
                ("content", models.JSONField(editable=False, null=True)),
                ("uid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("sent", "Sent"),
                            ("digested", "In a digest"),
                            ("skipped", "Skipped"),
                            ("failed", "Failed"),
                        ],
                        default="pending",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("outdated", "No longer true"),
                            ("redundant", "Another mail says the same"),
                            ("unwanted", "Switched off by the player"),
                            ("inactive", "The player is deactivated, suspended or banned"),
                            ("no-address", "No real, confirmed address"),
                            ("server-down", "The mail server is not available"),
                            ("deferred", "The mail server put it off"),
                            ("refused", "The mail server refused it"),
                            ("bounced", "It came back undelivered"),
                            ("fault", "A fault of this site"),
                            ("quiet", "The player’s quiet hours"),
                            ("digest", "Waiting for the digest"),
                            ("at-table", "The player is at the table"),
                            ("paused", "The address is paused"),
                        ],
                        max_length=12,
                        verbose_name="reason",
                    ),
                ),
                ("error", models.CharField(blank=True, max_length=100, verbose_name="last error")),
                ("attempts", models.PositiveIntegerField(default=0, verbose_name="attempts")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                ("timed_from", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="next attempt")),
                ("settled_at", models.DateTimeField(blank=True, null=True, verbose_name="settled")),
                (
                    "digest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="games.mail",
                        verbose_name="digest",
                    ),
                ),
                (
                    "intervention",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.intervention",
                    ),
                ),
                (
                    "recipient",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="recipient",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mails",
                        to="games.match",
                        verbose_name="match",
                    ),
                ),
            ],
            options={
                "verbose_name": "mail",
                "verbose_name_plural": "outbox mails",
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address", models.CharField(blank=True, db_index=True, editable=False, max_length=254)),
                ("token", models.CharField(blank=True, db_index=True, editable=False, max_length=32)),
                ("is_declined", models.BooleanField(default=False, verbose_name="declined")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.match",
                        verbose_name="match",
                    ),
                ),
            ],
            options={
                "verbose_name": "invitation",
                "verbose_name_plural": "invitations",
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="intervention",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="interventions",
                to="games.match",
                verbose_name="match",
            ),
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("read_up_to", models.PositiveBigIntegerField(default=0)),
                ("mailed_up_to", models.PositiveBigIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.match"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(verbose_name="text")),
                ("is_hidden", models.BooleanField(default=False, verbose_name="removed by a moderator")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="written")),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="author",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="games.match",
                        verbose_name="match",
                    ),
                ),
            ],
            options={
                "verbose_name": "message",
                "verbose_name_plural": "messages",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(blank=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "match",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.match"),
                ),
                (
                    "writer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=30, verbose_name="game")),
                ("mu", models.FloatField(default=1500)),
                ("sigma", models.FloatField(default=200)),
                ("matches", models.PositiveIntegerField(default=0, verbose_name="rated matches")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating",
                "verbose_name_plural": "ratings",
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("place", models.PositiveSmallIntegerField()),
                ("mu_before", models.FloatField()),
                ("sigma_before", models.FloatField()),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="rating_changes", to="games.match"
                    ),
                ),
                (
                    "rating",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="games.rating"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("message", "Message"), ("player", "Player"), ("match", "Match")],
                        max_length=10,
                        verbose_name="about",
                    ),
                ),
                (
                    "category",
                    models.CharField(
                        choices=[
                            ("abuse", "Insults, threats or harassment"),
                            ("spam", "Spam or a scam"),
                            ("cheating", "Cheating or collusion"),
                            ("stalling", "Stalling on purpose"),
                            ("name", "An offensive or misleading name"),
                            ("other", "Something else"),
                        ],
                        max_length=10,
                        verbose_name="category",
                    ),
                ),
                ("text", models.TextField(blank=True, verbose_name="the reporter’s words")),
                ("evidence", models.JSONField(editable=False, verbose_name="evidence")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="filed")),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("handled", "Handled")],
                        db_index=True,
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("dismissed", "Dismissed"),
                            ("hidden", "Message hidden"),
                            ("warned", "Warned"),
                            ("muted", "Muted"),
                            ("suspended", "Suspended"),
                            ("banned", "Banned"),
                        ],
                        max_length=10,
                        verbose_name="outcome",
                    ),
                ),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                ("handled_at", models.DateTimeField(blank=True, null=True, verbose_name="handled")),
                (
                    "accused",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reported player",
                    ),
                ),
                (
                    "handled_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="handled by",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="games.match",
                        verbose_name="match",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="games.message",
                        verbose_name="message",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reporter",
                    ),
                ),
                ("sanctions", models.ManyToManyField(editable=False, related_name="reports", to="accounts.sanction")),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(verbose_name="position")),
                ("deck", models.JSONField(editable=False, null=True)),
                ("orders", models.JSONField(default=list, editable=False)),
                ("question", models.PositiveIntegerField(default=0, editable=False)),
                ("waiting_since", models.DateTimeField(blank=True, null=True, verbose_name="waited for since")),
                ("deadline", models.DateTimeField(blank=True, null=True, verbose_name="deadline")),
                ("remind_at", models.DateTimeField(blank=True, null=True, verbose_name="next reminder")),
                ("warn_at", models.DateTimeField(blank=True, null=True, verbose_name="last warning")),
                ("enforce_at", models.DateTimeField(editable=False, null=True)),
                ("is_in_grace", models.BooleanField(default=False, editable=False)),
                ("counts_from", models.DateTimeField(editable=False, null=True)),
                ("runs_out_at", models.DateTimeField(editable=False, null=True)),
                ("paused_at", models.DateTimeField(blank=True, null=True, verbose_name="paused")),
                ("paused_deadline", models.DateTimeField(editable=False, null=True)),
                ("bank", models.DurationField(blank=True, null=True, verbose_name="bank")),
                ("calendar", models.JSONField(editable=False, null=True)),
                ("turn_mark", models.JSONField(editable=False, null=True)),
                ("suspended_until", models.DateTimeField(editable=False, null=True)),
                ("seen_at", models.DateTimeField(editable=False, null=True)),
                ("score", models.IntegerField(default=0, verbose_name="score")),
                ("has_resigned", models.BooleanField(default=False, verbose_name="resigned")),
                ("is_winner", models.BooleanField(default=False, verbose_name="won")),
                (
                    "lapse",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("out-of-time", "Ran out of time"),
                            ("never-moved", "Never moved"),
                            ("silent", "Fell silent"),
                        ],
                        max_length=12,
                        verbose_name="lapse",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.match",
                        verbose_name="match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fingerprint", models.CharField(editable=False, max_length=64)),
                ("message_id", models.CharField(blank=True, editable=False, max_length=255)),
                ("command", models.CharField(blank=True, max_length=200, verbose_name="command")),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("played", "Played"),
                            ("refused", "Nothing was played"),
                            ("help", "Asked for help"),
                            ("board", "Asked for the table"),
                            ("confirming", "Asked to resign"),
                            ("resigned", "Resigned"),
                            ("stranger", "Not from the player"),
                        ],
                        max_length=10,
                        verbose_name="outcome",
                    ),
                ),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="received")),
                (
                    "answer",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="answers",
                        to="games.mail",
                        verbose_name="answer",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="games.seat",
                        verbose_name="seat",
                    ),
                ),
            ],
            options={
                "verbose_name": "reply",
                "verbose_name_plural": "replies",
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(verbose_name="number")),
                ("question", models.PositiveIntegerField(editable=False, null=True)),
                ("data", models.JSONField(verbose_name="move")),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("page", "At the table"),
                            ("mail", "By mail"),
                            ("forced", "By the site, as the only choice"),
                            ("order", "By a standing order"),
                            ("clock", "By the site, as time ran out"),
                            ("forfeit", "Forfeited on time"),
                            ("absent", "Forfeited during a suspension"),
                            ("retired", "By the site, as the player is gone"),
                        ],
                        max_length=10,
                        verbose_name="source",
                    ),
                ),
                ("is_undone", models.BooleanField(default=False, verbose_name="undone")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="played")),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moves",
                        to="games.match",
                        verbose_name="match",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moves",
                        to="games.seat",
                        verbose_name="seat",
                    ),
                ),
            ],
            options={
                "verbose_name": "move",
                "verbose_name_plural": "moves",
                "ordering": ["number"],
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("in_lobby", True), ("status", "open")), fields=["-created_at"], name="match_lobby"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("is_public", True), ("status", "running")),
                fields=["-changed_at"],
                name="match_to_watch",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("status", "running")), fields=["given_back_until"], name="match_owed_time"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(condition=models.Q(("status", "open")), fields=["expires_at"], name="match_expiry"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "cancelled"), _negated=True), fields=("rematch_of",), name="one_rematch"
            ),
        ),
        migrations.AddIndex(
            model_name="mail",
            index=models.Index(condition=models.Q(("status", "pending")), fields=["due_at"], name="mail_due"),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(fields=("match", "user"), name="one_invitation_a_player"),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(
                condition=models.Q(("user", None)), fields=("match", "address"), name="one_invitation_an_address"
            ),
        ),
        migrations.AddConstraint(
            model_name="bookmark",
            constraint=models.UniqueConstraint(fields=("match", "user"), name="one_bookmark_a_player"),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(fields=("match", "writer"), name="one_note_a_player"),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["game", "-mu"], name="rating_leaders"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("user", "game"), name="one_rating_a_game"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(fields=("match", "rating"), name="a_result_counts_once"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("remind_at__isnull", False)), fields=["remind_at"], name="seat_remind"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(condition=models.Q(("warn_at__isnull", False)), fields=["warn_at"], name="seat_warn"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("enforce_at__isnull", False)), fields=["enforce_at"], name="seat_enforce"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "user"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="reply",
            constraint=models.UniqueConstraint(fields=("seat", "fingerprint"), name="a_reply_counts_once"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_undone", False)), fields=("match", "number"), name="one_move_a_number"
            ),
        ),
    ]
