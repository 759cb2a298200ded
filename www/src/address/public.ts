// The address at which other devices reach this page, from what a lecturer types.

/** Hosts of a local network: an IP address, a name without dots, or a name that only routers know. */
const LOCAL = /^([\d.]+|[^.]+|.*\.(local|lan|internal|home\.arpa))$/;

/**
 * People leave out the scheme. A local host has no certificate, and a port of its own is nearly
 * always a plain server's, so those get http. Any other host gets https.
 */
export function publicPage(typed: string): URL | null {
  const text = typed.trim();
  const whole = text.includes("://") ? text : `http://${text}`;
  if (!URL.canParse(whole)) return null;
  const url = new URL(whole);
  const secure = /^8?443$/.test(url.port) || !(LOCAL.test(url.hostname) || /^[^/]*:\d/.test(text));
  if (whole !== text && secure) url.protocol = "https:";
  return /^https?:$/.test(url.protocol) ? url : null;
}

/** Whether the address leads each device back to itself. */
export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}
