// Zooms the chart, and scrolls it to the box that the run is at.

const READABLE_SCALE = 0.8;
const LARGEST_SCALE = 2.5;
const ZOOM_STEP = 1.4;
const ROOM_ABOVE_BOX = 36;

// The scale is a factor of the chart's own size. It is null until the player zooms.
let scale = null;
// This drawing was last scrolled to its current box. Any change to the chart brings a new one.
let followed = null;

function parts() {
  const sheet = document.querySelector(".sheet");
  return sheet && { sheet, svg: sheet.querySelector("svg") };
}

function setWidth({ sheet, svg }, wanted) {
  const ownWidth = Number(svg.getAttribute("width"));
  const fitting = Math.min(sheet.clientWidth / ownWidth, 1);
  const taken = Math.max(fitting, Math.min(wanted, LARGEST_SCALE));
  document.documentElement.style.setProperty("--chart-width", `${ownWidth * taken}px`);
  return taken;
}

export function followRun() {
  const chart = parts();
  if (!chart) return;
  const boxes = [...chart.svg.querySelectorAll(".current:not(.fork)")];
  setWidth(chart, scale ?? (boxes.length ? READABLE_SCALE : 0));
  if (boxes.length && chart.svg !== followed) scrollToBoxes(chart.sheet, boxes);
  followed = chart.svg;
}

// Scrolls the boxes near the top of the sheet, which is the part that shows below the card.
function scrollToBoxes(sheet, boxes) {
  const frame = sheet.getBoundingClientRect();
  const rectangles = boxes.map((box) => box.getBoundingClientRect());
  const left = Math.min(...rectangles.map((rectangle) => rectangle.left));
  const right = Math.max(...rectangles.map((rectangle) => rectangle.right));
  const roomBeside = Math.max((frame.width - (right - left)) / 2, 0);
  sheet.scrollLeft += left - frame.left - roomBeside;
  sheet.scrollTop += rectangles[0].top - frame.top - Math.max(ROOM_ABOVE_BOX, frame.height / 2 - 200);
}

// Zooms so that what is in the middle stays there, unless there is a current box to keep in view.
export function zoom(direction) {
  const chart = parts();
  const { sheet, svg } = chart;
  const before = svg.getBoundingClientRect().width / Number(svg.getAttribute("width"));
  const middleX = sheet.scrollLeft + sheet.clientWidth / 2;
  const middleY = sheet.scrollTop + sheet.clientHeight / 2;
  const boxes = [...svg.querySelectorAll(".current:not(.fork)")].filter((box) => isInView(box, sheet));
  scale = setWidth(chart, direction === "in" ? before * ZOOM_STEP : before / ZOOM_STEP);
  sheet.scrollLeft = (middleX * scale) / before - sheet.clientWidth / 2;
  sheet.scrollTop = (middleY * scale) / before - sheet.clientHeight / 2;
  if (boxes.length) scrollToBoxes(sheet, boxes);
}

function isInView(box, sheet) {
  const frame = sheet.getBoundingClientRect();
  const { top, bottom } = box.getBoundingClientRect();
  return bottom > frame.top && top < frame.bottom;
}
