/**
 * Calls `onSilence` once the seconds given to the last `restart` have passed. A worker that is killed
 * sends no event, so silence is the only sign. Seconds are counted one by one, which leaves out any
 * time for which the page and its workers were suspended.
 */
export class Watchdog {
  private left = 0;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly onSilence: () => void) {}

  get running(): boolean {
    return this.timer !== undefined;
  }

  restart(seconds: number): void {
    this.left = seconds;
    this.timer ??= setInterval(() => {
      if (this.left-- > 0) return;
      this.stop();
      this.onSilence();
    }, 1000);
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }
}
