"""Bots hold seats."""


def test_a_bot_answers_a_person(site, wait_for):
    person = site.guest()
    table = site.table("tic-tac-toe", person, "level:1")
    person.move(table, "b2")
    assert wait_for(lambda: person.see(table)["table"]["round"] == 2)
