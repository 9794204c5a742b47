"""The sim's `camera/` topics. Frames are rendered only while someone subscribes, and dropped when late."""

import array
from concurrent.futures import Future, ThreadPoolExecutor

from rclpy.node import Node
from sensor_msgs.msg import Image

from mochi_core.errors import MochiError
from mochi_core.ros import messages, topics
from mochi_core.state import Floats
from mochi_sim.rendering import Renderer
from mochi_sim.world import World

FRAME_PERIOD_S = 0.08


class CameraTopics:
    def __init__(self, node: Node, world: World) -> None:
        self._node, self._world = node, world
        self._images, self._infos = topics.CAMERA_IMAGE.publisher(node), topics.CAMERA_INFO.publisher(node)
        self._cycles_per_frame = round(FRAME_PERIOD_S / world.robot.period_s)
        self._thread = ThreadPoolExecutor(1)
        self._frame: Future[None] | None = None
        self._renderer: Renderer | None = None
        self.problem = ""

    def update(self) -> None:
        world = self._world
        if world.cycle % self._cycles_per_frame:
            return
        if self._infos.get_subscription_count():
            self._infos.publish(messages.camera_info(world.robot.camera, messages.to_stamp(world.time_s)))
        idle = self._frame is None or self._frame.done()
        if idle and not self.problem and self._images.get_subscription_count():
            self._frame = self._thread.submit(self._publish_frame, world.batch.qpos[0].copy(), world.time_s)

    def close(self) -> None:
        self._thread.shutdown()
        if self._renderer:
            self._renderer.close()

    def _publish_frame(self, qpos: Floats, time_s: float) -> None:
        width, height = size_px = self._world.robot.camera.resolution_px
        try:
            self._renderer = self._renderer or Renderer(self._world.model, "camera", size_px)
            pixels = self._renderer.render(qpos)
        except MochiError as error:
            self.problem = f"no camera images: {error}"
            self._node.get_logger().warning(self.problem)
            return
        image = Image(
            width=width, height=height, encoding="rgb8", step=3 * width, data=array.array("B", pixels.tobytes())
        )
        self._images.publish(messages.stamped(image, messages.to_stamp(time_s), messages.OPTICAL_FRAME))
