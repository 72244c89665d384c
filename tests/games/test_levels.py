import pytest

from tests.support.clients import miss


@pytest.mark.parametrize("path", ["/digits/", "/arena/"])
def test_a_picker_shows_each_level_the_classic_and_a_guests_best(guest, path):
    game = guest.start(digits=3)
    guest.guess(game, miss(game))
    guest.guess(game, game.answer)
    buttons = guest.get(path).text.split('<button class="button level')[1:]
    buttons = [button.partition("</button>")[0] for button in buttons]
    assert [button.count('class="peg"') for button in buttons] == list(range(1, 11))
    assert [level for level, button in enumerate(buttons, 1) if "Classic" in button] == [4]
    assert [level for level, button in enumerate(buttons, 1) if "Best: " in button] == [3]
    assert "Best: 2 guesses" in buttons[2]
    assert "5,040 possible answers" in buttons[3]
