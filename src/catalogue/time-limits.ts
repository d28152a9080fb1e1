/** For a server to start and list all its tools. */
export const CONNECT_SECONDS = 20;
export const CALL_SECONDS = 60;
