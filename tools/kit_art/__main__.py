from board.base.files import TRACKS
from tools.kit_art.ground import ground_sheet
from tools.kit_art.road import road_sheet
from tools.kit_art.scenery import scenery
from tools.kit_art.sheet import save_collection

folder = TRACKS / "tiles"
road_sheet().save(folder / "road.tsx")
ground_sheet().save(folder / "ground.tsx")
save_collection("raceboard-scenery", scenery(), folder / "scenery.tsx")
