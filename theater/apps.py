from django.apps import AppConfig


class TheaterConfig(AppConfig):
    name = "theater"

    def ready(self) -> None:
        from battles.games.divisions import aftermath
        from campaigns import day_phases
        from campaigns.history import chronicle
        from theater.appointments import stops
        from theater.discord import channels
        from theater.map.columns import report_battle
        from theater.war import day as war

        aftermath.AFTERMATH_HOOKS.append(report_battle)
        day_phases.register_after_day(war.offered_today, war.next_offer, war.is_settled)
        day_phases.register_after_day(stops.due_today, stops.next_stop, stops.is_settled)
        chronicle.BEFORE_COMMIT.append(channels.wake)
