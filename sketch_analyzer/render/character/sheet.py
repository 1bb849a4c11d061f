"""One picture of poses: each sketch beside the character that it poses."""

from collections.abc import Sequence
from math import ceil, sqrt

import pygame

from sketch_analyzer.expression import Pose
from sketch_analyzer.render.character import BACKDROP
from sketch_analyzer.render.character.video import Draw
from sketch_analyzer.render.colours import INK, PAPER
from sketch_analyzer.render.fonts import render_text
from sketch_analyzer.render.ink import draw_box
from sketch_analyzer.render.pictures import thumbnail


def draw_sheet(poses: Sequence[Pose], draw: Draw) -> pygame.Surface:
    columns = max(round(sqrt(len(poses) / 1.3)), 1)
    side = min(max(1000 // columns, 240), 600)
    gap, width = side // 24, side * 3 // 2 + side // 12
    sheet = pygame.Surface((columns * (width + gap) + gap, ceil(len(poses) / columns) * (side + gap) + gap))
    sheet.fill(PAPER)
    for index, pose in enumerate(poses):
        row, column = divmod(index, columns)
        card = pygame.Rect(gap + column * (width + gap), gap + row * (side + gap), width, side)
        draw_box(sheet, card, gap, BACKDROP)
        picture = draw(pose.expression, (side, side))
        sheet.blit(
            pygame.image.frombytes(picture.tobytes(), picture.size, "RGB"),
            (card.right - side - gap, card.top),
        )
        paper = pygame.Rect(card.left + gap, card.top + gap, side // 2, side // 2)
        draw_box(sheet, paper, gap, PAPER)
        sheet.blit(thumbnail(pose.sketch, paper.size, paper=None), paper)
        caption = render_text(pose.expression.feeling or "no face", side // 16, INK, True)
        sheet.blit(caption, caption.get_rect(midtop=(paper.centerx, paper.bottom + gap)))
    return sheet
