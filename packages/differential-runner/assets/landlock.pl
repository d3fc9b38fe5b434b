# Confines this process with Landlock and seccomp, then becomes the command. Node cannot make these system calls, and
# Perl, which starts in a millisecond, comes with Debian, Ubuntu and their images.
# Usage: landlock.pl ARCHITECTURE LISTABLE... -- READABLE... -- WRITABLE... -- PROGRAM ARGUMENT...
use strict;

my %CALLS = (
    x64   => { audit => 0xc000003e, prctl => 157, capset => 126, truncate => 76, sendto => 44,
               connect => 42, listen => 50, sendmsg => 46, sendmmsg => 307 },
    arm64 => { audit => 0xc00000b7, prctl => 167, capset => 91, truncate => 45, sendto => 206,
               connect => 203, listen => 201, sendmsg => 211, sendmmsg => 269 },
);
my ($IO_URING_SETUP, $CREATE_RULESET, $ADD_RULE, $RESTRICT_SELF) = (425, 444, 445, 446);
my ($EXECUTE, $WRITE_FILE, $READ_FILE, $READ_FOLDER, $TRUNCATE) = (1, 2, 4, 8, 1 << 14);
my ($SET_SECCOMP, $SET_NO_NEW_PRIVILEGES, $O_PATH) = (22, 38, 0x200000);

my $call = $CALLS{ shift @ARGV } or die "Landlock error: unknown architecture\n";

sub must {
    my ($what, $number, @arguments) = @_;
    my $result = syscall $number, @arguments;
    die "Landlock error: $what: $!\n" if $result < 0;
    return $result;
}

sub next_list {
    my @list;
    while (@ARGV && (my $word = shift @ARGV) ne '--') { push @list, $word }
    return @list;
}

sub confine_files {
    my ($version) = @_;
    my $all = (1 << ($version >= 3 ? 15 : $version == 2 ? 14 : 13)) - 1;
    # The third field keeps signals and abstract sockets inside.
    my $attributes = pack 'Q3', $all, 0, $version >= 6 ? 3 : 0;
    my $ruleset = must('create', $CREATE_RULESET, $attributes, length $attributes, 0);
    for my $rights ($READ_FOLDER, $EXECUTE | $READ_FILE | $READ_FOLDER, $all) {
        for my $path (next_list()) {
            sysopen my $handle, $path, $O_PATH or next;
            my $fitting = -d $path ? $rights : $rights & ($EXECUTE | $WRITE_FILE | $READ_FILE | $TRUNCATE);
            must($path, $ADD_RULE, $ruleset, 1, pack('Ql', $fitting, fileno $handle), 0);
        }
    }
    must('restrict', $RESTRICT_SELF, $ruleset, 0);
}

# Landlock on most kernels lets through datagrams and Unix sockets, which is where a local database listens.
sub confine_sockets {
    my ($version) = @_;
    my @refused = (@$call{qw(connect listen sendmsg sendmmsg)}, $IO_URING_SETUP, $version < 3 ? $call->{truncate} : ());
    my $step    = sub { pack 'SCCL', @_ };
    my $load    = sub { $step->(0x20, 0, 0, $_[0]) };
    my $if_is   = sub { $step->(0x15, 0, 1, $_[0]) };
    my $if_not  = sub { $step->(0x15, 1, 0, $_[0]) };
    my ($allow, $refuse) = map { $step->(0x06, 0, 0, $_) } 0x7fff0000, 0x00050000 | 13;
    my $filter = join '',
        $load->(4), $if_not->($call->{audit}), $refuse,
        # Numbers from 2**30 on are the same calls again, for 32-bit pointers.
        $load->(0), $step->(0x35, 0, 1, 1 << 30), $refuse,
        map({ $if_is->($_), $refuse } @refused),
        # With no address, sendto only writes to a socket pair. The address's length is its sixth argument.
        $if_not->($call->{sendto}), $allow, $load->(56), $if_is->(0), $allow, $refuse;
    must('seccomp', $call->{prctl}, $SET_SECCOMP, 2, pack('Sx6P', length($filter) / 8, $filter), 0, 0);
}

my $version = must('not available', $CREATE_RULESET, 0, 0, 1);
must('privileges', $call->{prctl}, $SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0);
must('capabilities', $call->{capset}, pack('Ll', 0x20080522, 0), "\0" x 24);
confine_files($version);
confine_sockets($version);
exec { $ARGV[0] } @ARGV or die "Landlock error: cannot start $ARGV[0]: $!\n";
