from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_bots"),
    ]

    operations = [
        migrations.CreateModel(
            name="QueueHeartbeat",
            fields=[
                ("queue", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
    ]
