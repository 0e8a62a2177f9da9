<?php
// A job as rabbitmq-cli-consumer's users write them: report.php MODE FILE [ARGUMENT]. It adds what it got to FILE.
[, $mode, $file] = $argv;
$argument = base64_decode($argv[3] ?? '', true);
if (str_contains($mode, 'compressed')) {
    $argument = gzuncompress($argument);
}
$body = $argument;
$metadata = null;
if (str_contains($mode, 'include')) {
    $metadata = $argument;
    $body = json_decode($argument)->body;
} elseif ($mode === 'pipe') {
    $body = file_get_contents('php://stdin');
    $metadata = file_get_contents('php://fd/3');
} elseif ($mode === 'pipe-by-path') {
    $body = file_get_contents('/dev/stdin');
    $metadata = file_get_contents('/dev/fd/3');
}
$report = ['argc' => $argc, 'body' => base64_encode($body), 'metadata' => $metadata];
file_put_contents($file, json_encode($report) . "\n", FILE_APPEND);
echo "printed by the job\n";
fwrite(STDERR, "complaint of the job\n");
exit(preg_match('/^exit (\d+)$/', $body, $match) && getenv('DEDUP_JOB_ATTEMPT') === '1' ? (int) $match[1] : 0);
