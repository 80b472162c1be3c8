use strict;
use warnings;

=pod

REMARK: groups the words that are anagrams.

=cut

sub zz_signature {
    my ($zz_word) = @_;
    return join '', sort split //, lc $zz_word;
}

my %zz_groups;
while (my $zz_line = <STDIN>) {
    chomp $zz_line;    # REMARK: one word on each line
    push @{ $zz_groups{ zz_signature($zz_line) } }, $zz_line;
}

# REMARK: sorted, so that the output is stable
foreach my $zz_key (sort keys %zz_groups) {
    my @zz_words = @{ $zz_groups{$zz_key} };
    if (@zz_words > 1) {
        print "Anagrams: ", join(", ", @zz_words), "\n";
    } else {
        print "Alone: ", $zz_words[0], "\n";
    }
}
