import { setFlagsFromString } from "node:v8";

// This process has a small heap and passes large buffers through it, which V8's defaults serve badly. Set here, and not
// on the command line, so that they hold however the program is started.

// Little outlives a request, so a young generation that grows to 32 MB only makes the process larger.
setFlagsFromString("--semi-space-growth-factor=1");
// Each ZeroMQ message counts towards the heap's limit. With little headroom, full collections run back to back.
setFlagsFromString("--heap-growing-percent=200");
