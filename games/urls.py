from django.urls import include, path

from games.views import clocks, home, inbound, lobby, new_match, orders, pictures, seating, table

urlpatterns = [
    path("", home.home, name="home"),
    path("inbound-mail/", inbound.webhook, name="inbound-mail"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("join/<slug:token>/", seating.join, name="join"),
    path("decks/", include("games.views.decks.urls")),
    path("art/<slug:game>/<slug:name>.svg", pictures.artwork, name="artwork"),
    path("matches/new/", new_match.new_match, name="new-match"),
    path("matches/<int:match_id>/", table.show, name="match"),
    path("matches/<int:match_id>/play/", table.log_in_to_play, name="play"),
    path("matches/<int:match_id>/moves/", table.submit, name="submit"),
    path("matches/<int:match_id>/resign/", table.resign, name="resign"),
    path("matches/<int:match_id>/orders/", orders.set_orders, name="orders"),
    path("matches/<int:match_id>/more-time/", clocks.give_more_time, name="more-time"),
    path("matches/<int:match_id>/claim/", clocks.claim_forfeit, name="claim"),
    path("matches/<int:match_id>/thumbnail.svg", pictures.thumbnail, name="thumbnail"),
    path("matches/<int:match_id>/accept/", seating.accept, name="accept"),
    path("matches/<int:match_id>/decline/", seating.decline, name="decline"),
    path("matches/<int:match_id>/leave/", seating.leave, name="leave"),
    path("matches/<int:match_id>/invite/", seating.invite, name="invite"),
    path("matches/<int:match_id>/withdraw/<int:user_id>/", seating.withdraw, name="withdraw"),
    path("matches/<int:match_id>/cancel/", seating.cancel, name="cancel"),
]
