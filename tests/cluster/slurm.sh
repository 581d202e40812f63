# shellcheck shell=bash
# Starts and stops a Slurm of one node that listens on loopback alone and keeps all its state in one folder.

slurm_daemons=()

fail() {
    printf 'cluster: %s\n' "$*" >&2
    exit 1
}

# wait_until WHAT COMMAND...
wait_until() {
    local deadline=$((SECONDS + 60))
    until "${@:2}"; do
        ((SECONDS < deadline)) || fail "waited a minute in vain until $1"
        sleep 0.1
    done
}

# Slurm's daemons listen on the address of the host's name, whatever their configuration says.
loopback_address() {
    local name address addresses=()
    for name in "$(hostname)" "$(hostname -s)"; do
        mapfile -t -O "${#addresses[@]}" addresses < <(getent ahostsv4 "$name" | cut -d ' ' -f 1)
    done
    ((${#addresses[@]})) || fail "the name $(hostname) has no address; give it 127.0.0.1 in /etc/hosts"
    for address in "${addresses[@]}"; do
        [[ $address == 127.* ]] ||
            fail "the name $(hostname) leads to $address, where Slurm would be open to the network;" \
                "give it 127.0.0.1 in /etc/hosts"
    done
    echo "${addresses[0]}"
}

# free_port FROM
free_port() {
    local port=$1
    while [[ -n $(ss -Htan "sport = :$port") ]]; do port=$((port + 1)); done
    echo "$port"
}

# write_slurm_conf FOLDER ADDRESS CONTROLLER_PORT NODE_PORT
write_slurm_conf() {
    cat <<END
ClusterName=redoubt
SlurmctldHost=$(hostname -s)($2)
SlurmctldPort=$3
SlurmdPort=$4
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$1/munge.socket
StateSaveLocation=$1/state
SlurmdSpoolDir=$1/spool
SlurmctldPidFile=$1/slurmctld.pid
SlurmdPidFile=$1/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$(hostname -s) NodeAddr=$2 CPUs=8
PartitionName=test Nodes=ALL Default=YES State=UP
END
}

is_node_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
is_queue_empty() {
    local jobs
    jobs=$(squeue --noheader) && [[ -z $jobs ]]
}
is_listening() { [[ -n $(ss -Htln "sport = :$1") ]]; }

# start_slurm FOLDER
start_slurm() {
    local address controller_port node_port port
    address=$(loopback_address)
    controller_port=$(free_port $((20000 + RANDOM % 10000)))
    node_port=$(free_port $((controller_port + 1)))

    # The user's settings are those of another cluster.
    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}" "${!SINFO_@}"
    export SLURM_CONF=$1/slurm.conf PATH=$PATH:/usr/sbin
    mkdir -p "$1/state" "$1/spool"
    write_slurm_conf "$1" "$address" "$controller_port" "$node_port" >"$SLURM_CONF"

    mungekey --create --keyfile "$1/munge.key"
    munged --foreground --force --socket "$1/munge.socket" --key-file "$1/munge.key" \
        --pid-file "$1/munged.pid" --seed-file "$1/munged.seed" &>"$1/munged.log" &
    slurm_daemons=("$!")
    wait_until "munged listens" test -S "$1/munge.socket"
    slurmctld -D &>"$1/slurmctld.log" &
    slurm_daemons=("$!" "${slurm_daemons[@]}")
    wait_until "slurmctld listens" is_listening "$controller_port"
    slurmd -D &>"$1/slurmd.log" &
    slurm_daemons=("$!" "${slurm_daemons[@]}")
    wait_until "slurmd listens" is_listening "$node_port"
    for port in "$controller_port" "$node_port"; do
        [[ $(ss -Htln "sport = :$port" | awk '{print $4}') == "$address:$port" ]] ||
            fail "port $port is open beyond $address"
    done
    wait_until "the node is idle" is_node_idle
}

stop_slurm() {
    local daemon _
    # A task would outlive the daemons.
    if ((${#slurm_daemons[@]} == 3)) && timeout 5 scancel --partition=test; then
        (wait_until "the tasks have ended" is_queue_empty) || true
    fi
    for daemon in "${slurm_daemons[@]}"; do
        kill "$daemon" 2>/dev/null || continue
        for _ in {1..100}; do
            kill -0 "$daemon" 2>/dev/null || continue 2
            sleep 0.1
        done
        kill -KILL "$daemon"
    done
    slurm_daemons=()
}
