import { expect, test } from "vitest";
import { isLoopback, publicPage } from "./public";

test.each([
  ["192.168.1.5:8080", "http://192.168.1.5:8080/"],
  ["10.0.0.7/unrolled/", "http://10.0.0.7/unrolled/"],
  ["[fd00::5]:8080", "http://[fd00::5]:8080/"],
  ["Laptop.local", "http://laptop.local/"],
  ["lectern", "http://lectern/"],
  ["example.org:8080", "http://example.org:8080/"],
  ["example.org:80", "http://example.org/"],
  ["example.org:443", "https://example.org/"],
  [" example.org/course/ ", "https://example.org/course/"],
  ["https://192.168.1.5:8080", "https://192.168.1.5:8080/"],
  ["HTTP://example.org", "http://example.org/"],
  ["ftp://example.org", undefined],
  ["my laptop", undefined],
])("the public address %j is %s", (typed, href) => {
  expect(publicPage(typed)?.href).toBe(href);
});

test("only an address of the device itself is out of phones' reach", () => {
  const hosts = [
    "localhost:8080",
    "127.0.0.1",
    "0.0.0.0:8080",
    "localhost.example.org",
    "10.0.0.7",
  ];
  expect(hosts.map((host) => isLoopback(publicPage(host)))).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});
