from django.apps import AppConfig


class TheaterConfig(AppConfig):
    name = "theater"

    def ready(self) -> None:
        from battles.games.divisions import aftermath
        from theater.map.columns import report_battle

        aftermath.AFTERMATH_HOOKS.append(report_battle)
