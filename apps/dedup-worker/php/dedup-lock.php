<?php

/**
 * Takes a key's lock on this host. A `dedup-worker responder`, or a worker, with the same namespace and lock directory
 * then tells the farm that the key is running. The lock lasts until the result is unset or the script ends.
 *
 * @return resource|bool False when the key is held. True when this script is a job that holds it already.
 */
function dedup_lock(string $key, string $namespace, string $lockDir)
{
    // An id that is long, not text or like a digest stands for its digest, as it does in a worker.
    $isText = strlen($key) <= 512 && preg_match('/^(?!sha256:)[^\0]*$/u', $key);
    if (!$isText && !preg_match('/^sha256:[0-9a-f]{64}\z/', $key)) {
        $key = 'sha256:' . hash('sha256', $key);
    }
    if (getenv('DEDUP_JOB_KEY') === $key && getenv('DEDUP_JOB_NAMESPACE') === $namespace) {
        return true;
    }
    $dir = $lockDir . '/' . hash('sha256', $namespace);
    $path = $dir . '/' . hash('sha256', $key) . '.lock';
    for ($attempt = 0; $attempt < 1000; $attempt++) {
        // Whoever may write to the lock directory may write here too, whatever our umask.
        is_dir($dir) || @mkdir($dir, 0777, true) && @chmod($dir, fileperms($lockDir) & 07777);
        // Reading is enough to lock a file that another user made.
        $file = @fopen($path, 'c+e') ?: @fopen($path, 're');
        if ($file && flock($file, LOCK_EX | LOCK_NB)) {
            // Clean-up may have removed the file between our open and our flock, and then it locks nothing.
            clearstatcache(true, $path);
            if (@fileinode($path) === fstat($file)['ino']) {
                $note = ['key' => $key, 'pid' => getmypid(), 'since' => time() * 1000];
                @ftruncate($file, 0) && @fwrite($file, json_encode($note) . "\n");
                return $file;
            }
        } elseif ($file && !flock($file, LOCK_SH | LOCK_NB)) {
            // Whoever only looks at a lock takes it shared, so this is a holder.
            return false;
        }
        $file = null;
        usleep(1000);
        clearstatcache();
    }
    throw new RuntimeException("Cannot lock $path: is its directory writable?");
}
