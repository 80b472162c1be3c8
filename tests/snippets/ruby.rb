=begin
REMARK: a shelf of books that can be borrowed.
=end
class ZzShelf
  def initialize(zz_titles)
    @zz_copies = Hash.new(0)
    zz_titles.each { |zz_title| @zz_copies[zz_title] += 1 }
  end

  # REMARK: says whether the loan was made
  def zz_borrow(zz_title)
    return false if @zz_copies[zz_title].zero?

    @zz_copies[zz_title] -= 1
    true
  end
end

zz_shelf = ZzShelf.new(["Emma", "Emma", "Ulysses"])
while (zz_line = gets)
  zz_wanted = zz_line.strip # REMARK: drop the line end
  if zz_shelf.zz_borrow(zz_wanted)
    puts "Enjoy #{zz_wanted}"
  else
    puts "Sorry, none left"
  end
end
