"""The publications behind each method and resource, keyed by how the methods cite them."""

REFERENCES = {
    "Ashburner et al. 2000": (
        "Ashburner M, et al. Gene Ontology: tool for the unification of biology. Nat Genet "
        "25:25–29 (2000)."
    ),
    "Bader and Hogue 2003": (
        "Bader GD, Hogue CWV. An automated method for finding molecular complexes in large "
        "protein interaction networks. BMC Bioinformatics 4:2 (2003)."
    ),
    "Benjamini and Hochberg 1995": (
        "Benjamini Y, Hochberg Y. Controlling the false discovery rate: a practical and powerful "
        "approach to multiple testing. J R Stat Soc B 57:289–300 (1995)."
    ),
    "Blatt et al. 1996": (
        "Blatt M, Wiseman S, Domany E. Superparamagnetic clustering of data. Phys Rev Lett "
        "76:3251–3254 (1996)."
    ),
    "Blondel et al. 2008": (
        "Blondel VD, Guillaume JL, Lambiotte R, Lefebvre E. Fast unfolding of communities in "
        "large networks. J Stat Mech P10008 (2008)."
    ),
    "Clauset et al. 2004": (
        "Clauset A, Newman MEJ, Moore C. Finding community structure in very large networks. "
        "Phys Rev E 70:066111 (2004)."
    ),
    "Dunn et al. 2005": (
        "Dunn R, Dudbridge F, Sanderson CM. The use of edge-betweenness clustering to "
        "investigate biological function in protein interaction networks. BMC Bioinformatics "
        "6:39 (2005)."
    ),
    "Evans and Lambiotte 2009": (
        "Evans TS, Lambiotte R. Line graphs, link partitions, and overlapping communities. Phys "
        "Rev E 80:016105 (2009)."
    ),
    "Girvan and Newman 2002": (
        "Girvan M, Newman MEJ. Community structure in social and biological networks. Proc Natl "
        "Acad Sci USA 99:7821–7826 (2002)."
    ),
    "King et al. 2004": (
        "King AD, Pržulj N, Jurisica I. Protein complex prediction via cost-based clustering. "
        "Bioinformatics 20:3013–3020 (2004)."
    ),
    "Nepusz et al. 2012": (
        "Nepusz T, Yu H, Paccanaro A. Detecting overlapping protein complexes in protein-protein "
        "interaction networks. Nat Methods 9:471–472 (2012)."
    ),
    "Radivojac et al. 2013": (
        "Radivojac P, et al. A large-scale evaluation of computational protein function "
        "prediction. Nat Methods 10:221–227 (2013)."
    ),
    "Rosvall and Bergstrom 2008": (
        "Rosvall M, Bergstrom CT. Maps of random walks on complex networks reveal community "
        "structure. Proc Natl Acad Sci USA 105:1118–1123 (2008)."
    ),
    "Traag et al. 2019": (
        "Traag VA, Waltman L, van Eck NJ. From Louvain to Leiden: guaranteeing well-connected "
        "communities. Sci Rep 9:5233 (2019)."
    ),
    "Trivodaliev et al. 2014": (
        "Trivodaliev K, Bogojeska A, Kocarev L. Exploring function prediction in protein "
        "interaction networks via clustering methods. PLoS One 9:e99755 (2014)."
    ),
    "van Dongen 2000": (
        "van Dongen S. Graph clustering by flow simulation. PhD thesis, University of Utrecht "
        "(2000)."
    ),
    "Westfall and Young 1993": (
        "Westfall PH, Young SS. Resampling-based multiple testing. Wiley, New York (1993)."
    ),
}


def cited_in(text: str) -> list[str]:
    return [reference for key, reference in REFERENCES.items() if key in text]
