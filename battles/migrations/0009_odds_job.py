from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("battles", "0008_names_and_history")]

    operations = [
        migrations.AlterModelTable("study", "battles_study"),
        migrations.RenameModel("Study", "OddsJob"),
        migrations.RenameField("oddsjob", "findings", "results"),
    ]
