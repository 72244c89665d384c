from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def name_the_reported(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A report gets its player's present name, the only one that is known."""
    alias = schema_editor.connection.alias
    reported = apps.get_model("accounts", "User").objects.using(alias).filter(pk=models.OuterRef("receiver"))
    reports = apps.get_model("accounts", "Report").objects.using(alias)
    reports.update(reported_name=models.Subquery(reported.values("username")))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="barred_name_key",
            field=models.TextField(blank=True, db_column="barred_name_key", editable=False),
        ),
        migrations.RenameField(model_name="user", old_name="barred_name_key", new_name="barred_name_keys"),
        migrations.AddField(
            model_name="user",
            name="signed_up_as_guest",
            field=models.CharField(blank=True, editable=False, max_length=32),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(fields=["signed_up_as_guest"], name="sign_ups_by_guest"),
        ),
        migrations.AddField(
            model_name="report",
            name="reported_name",
            field=models.CharField(default="", editable=False, max_length=150),
        ),
        migrations.RunPython(name_the_reported, migrations.RunPython.noop),
    ]
