import pytest
from django.test import Client
from django.urls import reverse

from bots.brains import HOUSE_1, SLIDERS_1, SLIDERS_2
from bots.style import parse_style
from bots.tables import TABLES
from game.models import SavedTable, Session
from game.table.forecast import forecast
from game.table.training_table import TrainingTable

pytestmark = pytest.mark.django_db


def filled(client, query="", **changes):
    """The form as a browser would post it, untouched but for the changes."""
    form = client.get(reverse("setup") + query).context["form"]
    fields = [field for part in (form, *form.bots) for field in part]
    values = {field.html_name: "" if field.value() is None else field.value() for field in fields}
    return values | {name.replace("__", "-"): value for name, value in changes.items()}


def submit(client, query="", **changes):
    return client.post(reverse("setup") + query, filled(client, query, **changes))


@pytest.mark.parametrize("name", TABLES)
def test_each_preset_deals_its_own_table(client, name):
    assert submit(client, f"?table={name}").status_code == 302
    assert Session.objects.get().table == TrainingTable.ready_made(name)


def test_a_custom_table_is_dealt_as_set(client):
    submit(
        client,
        "?table=heads-up",
        **{
            "small_bet": " $1,000 ",
            "buy_in": "2",
            "seed": "0",
            "mode": "silent",
            "name": "<i>Mine",
        },
        **{"bot1__looseness": 99, "bot4__kind": "maniac", "bot9__kind": "house"},
    )
    session = Session.objects.get()
    regular = str(parse_style("regular").profile).partition("/")[2]
    assert session.table == TrainingTable(
        tuple(map(parse_style, (f"99/{regular}", "maniac", "house"))), 1000, 2
    )
    assert (session.seed, session.mode) == (0, "silent")
    assert "<i>" not in client.get(session.get_absolute_url()).text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"bot1__aggression": "101"}, "Seat 2: Aggression is a whole number from 0 to 100."),
        ({"bot1__position": "lots"}, "Seat 2: Position is a whole number"),
        ({"bot1__kind": "empty"}, "Seat at least one bot"),
        ({"small_bet": "5"}, "The small bet is an even number"),
        ({"buy_in": "1001"}, "from 2 to 1,000"),
        ({"brain": "house-1"}, "Choose one of the two versions"),
        ({"seed": "-1"}, "The seed is a whole number"),
        ({"name": "x" * 41}, "at most 40 characters"),
    ],
)
def test_a_bad_value_is_named_and_what_was_typed_is_kept(client, change, message):
    page = submit(client, "?table=heads-up", **{"name": "Friday"} | change)
    assert (page.status_code, Session.objects.count()) == (400, 0)
    assert message in page.text
    assert f'value="{change.get("name", "Friday")}"' in page.text


def test_a_line_up_is_saved_once_a_name_and_only_for_its_owner(client):
    assert "Give the line-up a name" in submit(client, do="save").text
    for preset in ("wild", "six-max"):
        submit(client, f"?table={preset}", name="Friday", replace="Friday")
    saved = SavedTable.objects.get()
    submit(client, f"?saved={saved.id}")
    assert Session.objects.get().table == TrainingTable(TABLES["six-max"].bots)

    forget = reverse("forget-table", args=[saved.id])
    assert "Friday" not in Client().get(reverse("setup") + f"?saved={saved.id}").text
    assert Client().post(forget).status_code == 404
    assert [client.post(forget).status_code for _ in range(2)] == [302, 404]


def test_what_a_bot_measures_comes_as_a_fragment_or_with_the_page(client):
    fragment = client.get(reverse("measure", args=[1]), filled(client, "?table=heads-up"))
    assert "Bets per call" in fragment.text
    assert fragment.text.strip() in submit(client, "?table=heads-up", do="measure").text


def brains_dealt():
    return [bot.brain for bot in Session.objects.latest("started").table.bots]


def test_a_new_table_gets_the_new_bots_unless_the_first_are_chosen(client):
    client.post(reverse("quick-start"), {"table": "heads-up"})
    assert brains_dealt() == [SLIDERS_2]
    assert "first version" not in client.get(submit(client, "?table=heads-up").url).text
    assert brains_dealt() == [SLIDERS_2]
    table = submit(client, "?table=heads-up", brain="sliders-1", bot2__kind="house").url
    assert brains_dealt() == [SLIDERS_1, HOUSE_1]
    assert "first version of the bots" in client.get(table).text
    submit(client, "?table=wild&brain=sliders-1")
    assert (set(brains_dealt()), Session.objects.latest("started").name) == (
        {SLIDERS_1},
        "Wild table",
    )


def test_a_sound_seat_keeps_its_brain_whatever_its_sliders_and_the_version_of_the_bots(client):
    submit(client, "?table=heads-up", brain="sliders-1", bot2__kind="sound", bot2__looseness=99)
    assert Session.objects.get().table.bots[1] == parse_style("sound")


def test_a_sound_player_cannot_be_unknown(client):
    page = submit(client, "?table=sound-six-max", unknown="on")
    assert (page.status_code, Session.objects.count()) == (400, 0)
    assert "Sound players and house bots have no sliders to hide" in page.text


def test_the_choice_of_bots_outlasts_an_error(client):
    page = submit(client, brain="sliders-1", small_bet="5")
    assert [
        each.data["value"] for each in page.context["form"]["brain"] if each.data["selected"]
    ] == ["sliders-1"]


def test_a_saved_table_keeps_the_first_bots_until_the_player_changes_them(client):
    submit(client, "?table=heads-up", do="save", name="Old", brain="sliders-1")
    query = f"?saved={SavedTable.objects.get().id}"
    assert "(first version)" in client.get(reverse("setup")).text
    submit(client, query, replace="Old", bot1__looseness=99, bot2__kind="rock")
    assert [bot.brain for bot in SavedTable.objects.get().table.bots] == [SLIDERS_1] * 2
    submit(client, query, brain="")  # from a page that was drawn before there was a choice
    assert brains_dealt() == [SLIDERS_1] * 2
    submit(client, query, replace="Old", brain="sliders-2")
    assert [bot.brain for bot in SavedTable.objects.get().table.bots] == [SLIDERS_2] * 2


@pytest.mark.parametrize("brain", [SLIDERS_1, SLIDERS_2], ids=lambda brain: brain.name)
def test_the_forecast_follows_the_choice_of_bots(client, brain):
    expected = forecast(parse_style("regular").with_brain(brain))
    fields = filled(client, "?table=heads-up", brain=brain.name)
    assert client.get(reverse("measure", args=[1]), fields).context["forecast"] == expected
    page = submit(client, "?table=heads-up", brain=brain.name, do="measure")
    assert page.context["bots"][0][1] == expected
    assert client.get(reverse("measure", args=[1]), fields | {"brain": "x"}).status_code == 400


@pytest.mark.parametrize("stake", ["2,50", "2.50", "2.000", "2,0,0"])
def test_a_stake_is_never_read_as_a_larger_or_smaller_one(client, stake):
    page = submit(client, small_bet=stake)
    assert (page.status_code, Session.objects.count()) == (400, 0)
    assert "The small bet is an even number" in page.text


def test_a_used_name_is_replaced_only_when_asked(client):
    submit(client, name="Friday", do="save")
    assert "Saved as" in submit(client, name="Friday", do="save").text
    asked = submit(client, "?table=heads-up", name="Friday", do="save")
    assert "already have a line-up" in asked.text
    assert SavedTable.objects.get().table.size == 10
    submit(client, "?table=heads-up", name="Friday", replace="Friday")
    assert (SavedTable.objects.get().table.size, Session.objects.count()) == (2, 0)


def test_a_bot_with_its_own_sliders_is_named_after_the_nearest_preset(client):
    bots = client.get("/setup/?table=card-room").context["form"].bots
    shown = [dict(bot.fields["kind"].choices)[bot["kind"].value()] for bot in bots]
    assert [each.startswith("Close to ") for each in shown].count(True) == 5
    assert "Custom" not in shown
