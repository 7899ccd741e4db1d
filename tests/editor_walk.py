"""The steps of the manual's walk through the editor. A test takes them, and so does what makes its pictures."""


def walk(hand, photograph=lambda name: None):
    """The user's home folder must hold `art/Night Sky.png`."""
    start_a_pack_with_a_level_and_a_mechanic(hand, photograph)
    make_a_campaign_of_two_chapters(hand, photograph)
    for name in ("tree garden:details", "Author"):
        hand.click(name)
    hand.write("The Gardeners")
    hand.keys("Return")
    hand.click("action.publish")
    hand.place("answer.publish")
    photograph("publishing")
    hand.click("answer.publish")
    hand.editor.expect("Published to")


def start_a_pack_with_a_level_and_a_mechanic(hand, photograph):
    hand.click("action.new-pack")
    hand.answer("Garden")
    hand.place("field.kind")
    hand.write("Nest")
    hand.pick("field.kind", 4)
    hand.keys("KP_Enter")
    hand.editor.expect("chose garden:nest")
    photograph("new-level")
    hand.click("gap")
    hand.keys("l")
    hand.drag(*hand.on_canvas((150, 150), (250, 150)))
    hand.click("egg simple")
    hand.keys("b")
    [corner] = hand.on_canvas((50, 250))
    hand.press(*corner)
    photograph("drawing")

    hand.click("new")
    hand.click("menu.new-mechanic")
    hand.answer("Cheer")
    for name in ("Add a rule…", "pick on_move", "add on_move", "pick burst"):
        hand.click(name)
    photograph("mechanic")
    hand.click("tab garden:nest")
    hand.place("Grid")  # Until then, the inspector is the mechanic's.
    for name in ("Add a rule…", "pick mechanics", "add mechanic", "pick cheer"):
        hand.click(name)


def make_a_campaign_of_two_chapters(hand, photograph):
    hand.command("new campaign")
    hand.answer("Night Walk")
    for name in ("Cover", "menu.import", "folder art", "file Night Sky.png"):
        hand.click(name)
    photograph("importing")
    hand.click("answer.import")
    hand.editor.expect("Imported art/night-sky.png")
    hand.click("chapter 1 new")
    hand.answer("Hedge")
    hand.editor.expect("chose garden:hedge")
    hand.click("tab garden:night-walk")
    hand.click("Add a chapter")
    start = hand.place("card garden:nest")
    hand.drag(start, (start[0] + 30, start[1] + 30), hand.place("chapter 2 rest"))
    hand.editor.expect("campaign 2 of 2 levels can be won")
    photograph("chapters")
