import type { JSX } from "preact";

const PATHS = {
  play: "M8 5.5v13l11-6.5z",
  pause: "M7 5.5h3v13H7zM14 5.5h3v13h-3z",
  previous: "M6 6v12M18 6v12l-9-6z",
  next: "M18 6v12M6 6v12l9-6z",
  swap: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  down: "m7 10 5 5 5-5",
  back: "m14 7-5 5 5 5",
  save: "M12 5v10m-4-4 4 4 4-4M6 19h12",
  close: "m6 6 12 12M18 6 6 18",
};

export function Icon({ name }: { name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class="icon" data-icon={name} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
