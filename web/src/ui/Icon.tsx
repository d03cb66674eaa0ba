// The page's icons, as strokes on a grid of 24.

const PATHS = {
  check: "M12 3l8 3v6c0 4.5-3.2 7.8-8 9-4.8-1.2-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  draw: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  kingdoms: "M4 19h16M4.5 15.5L3 6.5l5.5 4L12 4.5l3.5 6 5.5-4-1.5 9z",
  level: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  share: "M12 15V3.5M8 7l4-4 4 4M5 12v8h14v-8",
  undo: "M8 5L3.5 9.5 8 14M4 9.5h10.5a5.2 5.2 0 010 10.4H10",
  redo: "M16 5l4.5 4.5L16 14M20 9.5H9.5a5.2 5.2 0 000 10.4H14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  folder: "M3 6h6l2 2.5h10V19H3z",
  paste: "M8 5H5v16h14V5h-3M8.5 3h7v4h-7zM9 12h6M9 16h4",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  link: "M10 14l4-4M11 6.5l1.5-1.5a4.6 4.6 0 016.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 015 12.5L6.5 11",
  save: "M12 3.5V15M8 11.5l4 4 4-4M5 20h14",
  close: "M6 6l12 12M18 6L6 18",
  done: "M5 12.5l4.5 4.5L19 7.5",
  bin: "M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  wand: "M4 20L15 9M16 2.5v3M21.5 8h-3M20 4l-2 2M11.5 4.5l1 1M19.5 12.5l-1-1",
  text: "M4 6h16M4 12h16M4 18h9",
  hex: "M7.5 4h9L21 12l-4.5 8h-9L3 12z",
  dice: "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  photo: "M3 7.5h4L9 5h6l2 2.5h4V19H3zM12 9.8a3.2 3.2 0 100 6.4 3.2 3.2 0 000-6.4",
  move: "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5",
  sea: "M3 7c3-3 6 3 9 0s6 3 9 0M3 12c3-3 6 3 9 0s6 3 9 0M3 17c3-3 6 3 9 0s6 3 9 0",
  erase: "M9 20l-5-5L14 5l6.5 6.5L12 20zM8.5 10.5L15 17M12 20h8",
  crop: "M7 3v14h14M3 7h14v14",
  flipAcross: "M12 3v18M8.5 7v10H3zM15.5 7v10H21z",
  flipDown: "M3 12h18M7 8.5h10V3zM7 15.5h10V21z",
  turn: "M19.5 4v5h-5M19 9a7.7 7.7 0 10.3 5",
  halves: "M12 3v18M8.5 6H4v12h4.5M15.5 6H20v12h-4.5",
  play: "M8 5v14l11-7z",
  pause: "M8.5 5v14M15.5 5v14",
  previous: "M14.5 6l-6 6 6 6",
  next: "M9.5 6l6 6-6 6",
  error: "M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3zM9.2 9.2l5.6 5.6M14.8 9.2l-5.6 5.6",
  warning: "M12 3.5L21.5 20h-19zM12 10v4.5M12 17.3h.01",
  note: "M12 3a9 9 0 100 18 9 9 0 000-18M12 11v5.5M12 7.7h.01",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
