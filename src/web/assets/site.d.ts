/** Where the pages come from: a server, or Muster itself in a worker. Addresses start with a slash. */
interface Site {
  here(): string;
  /** An address as the browser's bar shows it. */
  inBar(address: string): string;
  /** Nothing, if the site has itself said why not. */
  fetch(address: string, form?: FormData): Promise<Response | undefined>;
  /** Readies a page to be shown. */
  adopt?(page: Element): Promise<void>;
  /** Saves a response that is a file, where the browser would not. False if it is a page. */
  save?(response: Response): Promise<boolean>;
  /** What to say when there is no answer. */
  gone: string;
}

declare var standalone: Site | undefined;
