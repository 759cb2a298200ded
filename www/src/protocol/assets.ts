// A file of the built site.

export interface Asset {
  /** Relative to the site, with `?v=` and a part of its hash. */
  url: string;
  bytes: number;
  /** As `fetch` takes it. */
  integrity: string;
  /** The page cannot start without it. */
  core: boolean;
}
