// Line icons on a grid of 24. They are decoration: whatever holds one also has words.

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const dot = (x, y) => circle(x, y, 0.4);
const FRAME = "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  brush: "M20 4c-4 1-8 6-10 9l2 2c3-2 7-7 8-11zM9 15c-3 0-2 4-5 5 4 1 7-1 7-3",
  camera: `M3 9a2 2 0 0 1 2-2h2l2-3h6l2 3h2a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z${circle(12, 13, 3.5)}`,
  cards: "M9 4h10v15H9zM6 7l-3 1 3 13 8-2",
  chart: "M5 20v-7M12 20V4M19 20V9",
  check: "M4 13l5 5L20 6",
  clock: `${circle(12, 12, 9)}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  dice: FRAME + dot(8.5, 8.5) + dot(15.5, 8.5) + dot(12, 12) + dot(8.5, 15.5) + dot(15.5, 15.5),
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  error: `${circle(12, 12, 9)}M9 9l6 6M15 9l-6 6`,
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  folder: "M3 6h6l2 3h10v10H3z",
  info: `${circle(12, 12, 9)}M12 11v6${dot(12, 7.5)}`,
  minus: "M5 12h14",
  next: "M9 5l7 7-7 7",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  photos: `${FRAME}M4 17l5-5 4 4 2-2 5 4${circle(15, 9, 1)}`,
  plus: "M5 12h14M12 5v14",
  printer: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v6h-6",
  question: `${circle(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7${dot(12, 16.8)}`,
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  refresh: "M20 12a8 8 0 1 1-2.5-5.8L20 9M20 4v5h-5",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 6 4.5 6M17 6h4c0 4-2 6-4.5 6M12 15v5M8 20h8",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  warning: `M12 3l10 17H2zM12 10v4${dot(12, 17)}`,
  zoomIn: `${circle(10.5, 10.5, 7)}M16 16l5 5M7.5 10.5h6M10.5 7.5v6`,
  zoomOut: `${circle(10.5, 10.5, 7)}M16 16l5 5M7.5 10.5h6`,
};

export function icon(name) {
  const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path.setAttribute("d", PATHS[name]);
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("class", "icon");
  picture.setAttribute("aria-hidden", "true");
  picture.append(path);
  return picture;
}
