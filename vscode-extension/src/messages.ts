import { CancellationError, ProgressLocation, window } from "vscode";

/** A notification makes a link of `[words](address)`, and an address can run a command. */
export function plain(text: string): string {
  return text.replaceAll("](", "] (");
}

export function messageOf(error: unknown): string {
  return plain(error instanceof Error ? error.message : String(error));
}

/** Shows each line that `task` reports. Cancelling aborts its signal with a CancellationError. */
export async function withProgress<T>(
  title: string,
  task: (signal: AbortSignal, report: (line: string) => void) => Promise<T>,
): Promise<T> {
  const options = { title, location: ProgressLocation.Notification, cancellable: true };
  return window.withProgress(options, (progress, token) => {
    const cancelling = new AbortController();
    token.onCancellationRequested(() => {
      cancelling.abort(new CancellationError());
    });
    return task(cancelling.signal, (line) => {
      progress.report({ message: plain(line) });
    });
  });
}
