"""Drawing tasks for a class: making a lesson, handing in, checking, and the table of marks."""
