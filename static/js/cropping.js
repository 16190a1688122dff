// Cropper.js and the three sliders move each other. Only the sliders are sent, and they need no pointer.
const form = document.getElementById("crop");
const { size, across, down } = form.elements;

const cropper = new Cropper(document.getElementById("source"), {
  aspectRatio: 1,
  viewMode: 1,
  dragMode: "move",
  toggleDragModeOnDblclick: false,
  checkOrientation: false,
  background: false,
  guides: false,
  ready: followSliders,
  cropend: followCropper,
  zoom: () => void setTimeout(followCropper),
});

function followSliders() {
  const { naturalWidth: width, naturalHeight: height } = cropper.getImageData();
  const side = (Math.min(width, height) * size.value) / 100;
  cropper.reset();
  cropper.setData({ x: ((width - side) * across.value) / 100, y: ((height - side) * down.value) / 100, width: side, height: side });
}

function followCropper() {
  const { naturalWidth: width, naturalHeight: height } = cropper.getImageData();
  const { x, y, width: side } = cropper.getData();
  size.value = (100 * side) / Math.min(width, height);
  if (width - side >= 1) across.value = (100 * x) / (width - side);
  if (height - side >= 1) down.value = (100 * y) / (height - side);
}

form.addEventListener("input", ({ target }) => target.type === "range" && cropper.ready && followSliders());
