export interface Row {
  top: number;
  middle: number;
  bottom: number;
  height: number;
}

export function row(top: number, height: number): Row {
  return { top, height, middle: top + height / 2, bottom: top + height };
}
