#!/usr/bin/env bash
# Prints how many cores this process can keep busy, by the same rules as core/system/cores.cpp. Only the newest
# versions of nproc know about a container's CPU quota.
# usage: cores.sh [ROOT]    (tests give a folder that stands for /)
set -euo pipefail
root=${1:-}
cores=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)

# obey MOUNT GROUP FILE...: lowers `cores` to the quotas of a control group and of the groups above it.
obey() {
    local group=$2/ quota period
    while [[ $group == */* ]]; do
        group=${group%/*}
        read -r quota period < <(cd "$1$group" 2>/dev/null && paste "${@:3}" 2>/dev/null) || continue
        if [[ $quota =~ ^[1-9][0-9]*$ ]] && ((quota < cores * period)); then
            cores=$(((quota + period - 1) / period))
        fi
    done
}

while IFS=: read -r _ controllers group; do
    case ,$controllers, in
    ,,) obey "$root/sys/fs/cgroup" "$group" cpu.max ;;
    *,cpu,*) obey "$root/sys/fs/cgroup/cpu" "$group" cpu.cfs_quota_us cpu.cfs_period_us ;;
    esac
done < <(cat "$root/proc/self/cgroup" 2>/dev/null)
echo "$cores"
