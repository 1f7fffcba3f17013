"""The forms of each sentence of the commentary. `report/sentences.py` chooses among them.

A name may be of either gender and may not decline, so every Russian form is in the present or the
future tense and has its names in the nominative. A form claims only what is true whenever its
kind of event happens: it says nothing of braking, speed or the number of guns that it cannot know.
"""
