/** The time that a job still needs, in words, once there is enough to go by. */
export function timeLeft(share: number, elapsedMs: number): string {
  if (elapsedMs < 500 || share < 0.01 || share >= 1) return "";
  const seconds = Math.ceil((elapsedMs * (1 - share)) / share / 1000);
  return `about ${seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`;
}
