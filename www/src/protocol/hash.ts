/** The 32-bit FNV-1a hash, as eight hexadecimal digits. `crypto.subtle` is missing on plain http. */
export function fnv1a(bytes: Uint8Array): string {
  const hash = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
