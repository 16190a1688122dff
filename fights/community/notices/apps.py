from functools import partial

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "fights.community.notices"
    label = "notices"

    def ready(self) -> None:
        from allauth.account.signals import email_changed, email_confirmed

        from accounts.logins import session_replaced
        from fights.community.notices import sending, triggers
        from fights.community.notices.announcing import fights, outbox, pings
        from fights.community.notices.models import Purpose
        from fights.community.notices.transports import mail, push
        from fights.core.following import followers
        from runtime.background import every

        followers.append(triggers.FOLLOWER)
        session_replaced.connect(push.follow_session)
        email_changed.connect(mail.follow_new_primary)
        email_confirmed.connect(mail.follow_new_address)

        every(2, sending.address_new_notices)
        for channel in sending.TRANSPORTS:  # a job each, so that a slow mail server holds up no push
            every(2, partial(sending.send_due, channel))
        every(60 * 60, sending.forget_old_notices)

        outbox.writers[Purpose.CHALLENGES] = fights.write_challenge
        outbox.writers[Purpose.RESULTS] = fights.write_result
        outbox.writers[Purpose.PINGS] = pings.write
        every(2, outbox.send_due)
        every(60 * 60, outbox.forget_old)
