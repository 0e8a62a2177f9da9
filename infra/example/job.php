<?php

// The message's body is the last argument, in base64. Exit code 0 acknowledges the message.
$body = base64_decode(end($argv));
echo 'Job ', getenv('DEDUP_JOB_KEY'), ' got ', strlen($body), " bytes\n";
