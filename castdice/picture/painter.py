"""Turns Scenes into JPEG pictures."""

from io import BytesIO

from PIL import Image, ImageDraw

from castdice.table.scene import Invitation, Scene


class Painter:
    def warm_up(self) -> None:
        Image.preinit()

    def paint(self, scene: Scene, invitation: Invitation | None, height: int = 1080) -> bytes:
        image = Image.new("RGB", (height * 16 // 9, height), "#14503f")
        lines = [scene.view.headline, scene.view.story] if scene.view else ["castdice"]
        lines.append(" ".join(str(die.face) for die in scene.dice))
        lines += [f"{player.name} {player.total}" for player in scene.players]
        lines += [invitation.address, invitation.code] if invitation else []
        ImageDraw.Draw(image).text((96, 54), "\n".join(lines), font_size=height // 16)
        jpeg = BytesIO()
        image.save(jpeg, "JPEG", quality=90, subsampling=0)
        return jpeg.getvalue()
